// The bearer token, for a server that wants one. It lasts as long as the tab, and is in no link.

import { field, h } from "./dom.js";

const KEY = "polyrules-token";
let asking = null;

export function savedToken() {
  return sessionStorage.getItem(KEY);
}

/** Resolves to whether one was given. Calls that are refused together share one dialog. */
export function askForToken(wasRefused) {
  asking ??= new Promise((resolve) => {
    const box = h("input", {
      type: "password",
      id: "token",
      autocomplete: "current-password",
      required: true,
      pattern: " *[!-~]+ *",
    });
    const dialog = h(
      "dialog.card",
      { "aria-label": "Token" },
      h(
        "form",
        { method: "dialog" },
        h("h2", {}, wasRefused ? "That token was refused" : "This server needs a token"),
        field("Token, from whoever runs the server", box),
        h("button.primary", { value: "given" }, "Go on"),
      ),
    );
    dialog.addEventListener("close", () => {
      const isGiven = dialog.returnValue === "given";
      if (isGiven) sessionStorage.setItem(KEY, box.value.trim());
      dialog.remove();
      asking = null;
      resolve(isGiven);
    });
    document.body.append(dialog);
    dialog.showModal();
  });
  return asking;
}
