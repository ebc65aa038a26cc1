// The admin's template has no block on <html>, so the member's theme is copied there before first paint.
if (document.currentScript.dataset.theme) {
  document.documentElement.dataset.theme = document.currentScript.dataset.theme;
}
