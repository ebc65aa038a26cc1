// Tells a browser that cannot run the page so. It is written for browsers of any age.

(function () {
  var supports = function (condition) {
    return window.CSS && CSS.supports && CSS.supports(condition);
  };
  // Whatever has these two also reads the modules' syntax.
  var runsTable = Array.prototype.at && window.HTMLDialogElement;
  var runsWall = runsTable && supports("selector(:has(*))") && supports("(width: 1cqw)");
  var notice = document.getElementById("too-old");
  if (notice.getAttribute("data-page") === "wall" ? runsWall : runsTable) return;
  notice.removeAttribute("hidden");
  document.body.className += " too-old";
})();
