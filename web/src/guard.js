// A classic script in old syntax: it runs even where the modules cannot be fetched or parsed, so
// that the loading bar never just sits there. main.js sets `data-started` as its first act.

document.addEventListener("DOMContentLoaded", function () {
  const text = document.getElementById("loading-text");
  if (document.body.hasAttribute("data-started") || !text) return;
  document.body.className = "stuck";
  text.setAttribute("role", "alert");
  text.textContent =
    "The game could not start: part of it did not download, or this browser is too old. " +
    "Reload the page. If that does not help, update the browser.";
});
