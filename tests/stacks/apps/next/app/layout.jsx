import "@fontsource/inter/400.css";
import "@fontsource/inter/600.css";
import "./globals.css";

export default function Layout({ children }) {
  return (
    <html lang="en">
      <body>{children}</body>
    </html>
  );
}
