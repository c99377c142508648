// The secret of a server that other machines can reach. A cookie would also go to that host's other ports.

import { h } from "./dom.js";
import { field, openDialog } from "./controls.js";

let asking;

export function askForToken() {
  return (asking ??= new Promise((resolve) => {
    const input = h("input", { type: "password", required: true, pattern: "\\s*[!-~]+\\s*", autocomplete: "off" });
    const why = localStorage.token ? "The server refused that token." : "Whoever runs this server can give it to you.";
    const dialog = openDialog("Enter the server's token", [h("p.muted", why), field("Token", input)], {
      confirm: "Continue",
      onconfirm: () => (localStorage.token = input.value.trim()),
    });
    dialog.addEventListener("close", () => {
      asking = undefined;
      resolve();
    });
  }));
}
