from harness.waiting import wait_until


def test_a_hint_can_be_played(server):
    anna = server.member("Anna")
    match_id = server.start_match([anna, "strong"])
    with anna.open_match(match_id) as socket:
        hint = anna.post(f"/matches/{match_id}/hint/").json()
        assert hint["version"] == socket.state["version"]
        assert hint["move"] in socket.state["legal"]


def resigned_match(server, name):
    """The shortest there is: workers get only the processor time that other tests leave."""
    player = server.member(name)
    match_id = server.start_match([player, "easy"])
    server.run("resign_player(player_id)", player_id=player.player_id)
    return match_id


def finished_review(server, match_id):
    visitor = server.visitor()

    def review_if_done():
        review = visitor.get(f"/matches/{match_id}/review.json").json()
        return review["status"] == "done" and review

    return wait_until(review_if_done, patience=200)


def test_a_review_is_made_in_the_background(server):
    match_id = resigned_match(server, "Bert")
    assert server.visitor().post(f"/matches/{match_id}/review/").json()["status"] == "queued"
    opening, end = finished_review(server, match_id)["chances"]
    assert 0 < opening[0] < 1
    assert end == [0, 1]


def test_a_half_made_review_is_finished_after_a_restart(server):
    match_id = resigned_match(server, "Cora")
    server.kill()
    server.run(
        """
        from game.review.models import Review
        Review.objects.create(
            match_id=match_id, status="running", positions=2, positions_done=1, chances=[[0.5, 0.5]]
        )
        """,
        match_id=match_id,
    )
    server.start()
    assert finished_review(server, match_id)["chances"] == [[0.5, 0.5], [0, 1]]
