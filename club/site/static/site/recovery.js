// Loads the page again once a script, style or picture that failed can be had. It stands in the
// page itself, because any file may be the one that fails. Written for browsers of any age.
(function () {
  var recovering = false;

  function recover(address) {
    if (recovering || !window.fetch) return;
    recovering = true;
    (function ask() {
      setTimeout(function () {
        fetch(address, { method: "HEAD", cache: "no-store" }).then(function (answer) {
          // 410: the server was updated, and the new page names other files.
          if (answer.ok || answer.status === 410) location.replace(location.pathname + location.search);
          else if (answer.status >= 500) ask();
        }, ask);
      }, 500 + 1000 * Math.random());
    })();
  }

  addEventListener("error", function (event) {
    var file = event.target;
    if (/^(script|link|use)$/.test(file.localName)) {
      recover(file.getAttribute("src") || file.getAttribute("href"));
    }
  }, true);

  // On a wifi that has gone, a request may hang instead of failing.
  setTimeout(function () {
    if (document.readyState !== "complete") recover("/healthz");
  }, 20000);
})();
