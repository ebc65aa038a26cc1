// A button pressed before the page's scripts have come would do nothing, or act without asking
// "Are you sure?". So it is pressed for its owner once they have. Written for browsers of any age.
(function () {
  var pressed = [];

  function hold(event) {
    var button = event.target.closest && event.target.closest("button");
    if (!button) return;
    event.preventDefault();
    event.stopPropagation();
    if (pressed.indexOf(button) < 0) pressed.push(button);
  }

  addEventListener("click", hold, true);
  addEventListener("DOMContentLoaded", function () {
    removeEventListener("click", hold, true);
    while (pressed.length) pressed.shift().click();
  });
})();
