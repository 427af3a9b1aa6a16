// Light or dark: the system's choice, until the player makes one.

const KEY = "polyrules-theme";
const root = document.documentElement;

export function startTheme(toggle) {
  root.style.colorScheme = localStorage.getItem(KEY) ?? "";
  toggle.addEventListener("click", () => {
    const usual = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
    const theme = (root.style.colorScheme || usual) === "dark" ? "light" : "dark";
    root.style.colorScheme = theme;
    if (theme === usual) localStorage.removeItem(KEY);
    else localStorage.setItem(KEY, theme);
  });
}
