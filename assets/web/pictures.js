// The cast and the other pictures of `arena/play/pictures.py`, shown by name.

import { html } from "./dom.js";

/** @type {(name: string) => string} */
let addressOf = (name) => `pictures/${encodeURIComponent(name)}.svg`;

/**
 * Change where pictures come from. By default, the server has them.
 * @param {(name: string) => string} locate Gives the address of a picture's SVG.
 */
export function findPicturesWith(locate) {
  addressOf = locate;
}

/**
 * Return a picture, or null for no name. A name such as "spy.glad" ends in a mood to animate.
 * @param {string} name
 * @param {string} description Left empty where the words beside the picture say it all.
 */
export function picture(name, description = "") {
  if (!name) return null;
  const mood = name.split(".")[1];
  return html("img", {
    class: "picture",
    src: addressOf(name),
    alt: description,
    draggable: "false",
    "data-key": name,
    "data-mood": mood,
  });
}
