// The language and the theme: the browser's, unless the person has chosen. They are all that the console stores.

const chosen = {};

function read(name) {
  try {
    return chosen[name] ?? localStorage.getItem(`tiermem.${name}`);
  } catch {
    return null; // storage is blocked
  }
}

export function choose(name, value) {
  chosen[name] = value;
  try {
    localStorage.setItem(`tiermem.${name}`, value);
  } catch {
    // The choice still lasts as long as the page.
  }
  dispatchEvent(new Event("redraw"));
}

export const language = () => ((read("language") ?? navigator.language).startsWith("zh") ? "zh" : "en");
export const theme = () => read("theme") ?? (matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light");

export function applyPreferences() {
  document.documentElement.lang = language() === "zh" ? "zh-CN" : "en";
  if (read("theme")) document.documentElement.dataset.theme = theme();
}
