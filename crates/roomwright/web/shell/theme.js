const root = document.documentElement;

/** The system's theme holds until the user chooses one. */
export function restoreTheme() {
  root.style.colorScheme = localStorage.getItem("theme") ?? "";
}

export function switchTheme() {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  localStorage.setItem("theme", (localStorage.getItem("theme") ?? system) === "dark" ? "light" : "dark");
  restoreTheme();
}
