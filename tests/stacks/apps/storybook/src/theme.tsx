import { createContext, useContext } from "react";

const Theme = createContext<string | null>(null);

export function ThemeProvider({ name, children }: { name: string; children: React.ReactNode }) {
  return (
    <Theme value={name}>
      <div className="theme" data-theme={name}>
        {children}
      </div>
    </Theme>
  );
}

export function useTheme() {
  const name = useContext(Theme);
  if (!name) throw new Error("useTheme must be used within a ThemeProvider");
  return name;
}
