// The page's own texts, in the language of the firmware's menus, or else in English.

import { SITE } from "./site.js";

/** @typedef {keyof import("./site.js").Texts} Name */

let language = "";

/** @param {Name} name @param {string} value for its {} */
export function say(name, value = "") {
  return (SITE.texts[language] ?? SITE.texts.en)[name].replace("{}", () => value);
}

/** @param {string} code */
export function useLanguage(code) {
  if (code === language) return;
  language = code;
  document.documentElement.lang = code;
  for (const element of document.querySelectorAll("[data-text], [data-label]")) {
    if (!(element instanceof HTMLElement)) continue;
    const { text, label } = element.dataset;
    if (text) element.textContent = say(/** @type {Name} */ (text));
    else {
      element.title = say(/** @type {Name} */ (label));
      element.setAttribute("aria-label", element.title);
    }
  }
}

/** It then follows the language. @param {HTMLElement} element @param {Name} name */
export function useText(element, name) {
  element.dataset.text = name;
  element.textContent = say(name);
}
