// Tells a browser that is too old so. It is no module, and keeps to what any browser can parse.
// Of all that the page uses, roundRect came last in every engine.

var site = /** @type {HTMLElement} */ (document.getElementById("site"));
var starting = /** @type {HTMLElement} */ (document.getElementById("starting"));
var all = JSON.parse(String(site.textContent)).texts;
var texts = all[navigator.language.slice(0, 2)] || all.en;
if (!("roundRect" in CanvasRenderingContext2D.prototype)) {
  starting.textContent = texts.tooOld.replace("{}", "Safari 16, Chrome 99, Firefox 112");
}
