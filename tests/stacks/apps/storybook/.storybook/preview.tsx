import "@fontsource/inter/400.css";
import "@fontsource/inter/600.css";
import "../src/tokens.css";
import { ThemeProvider } from "../src/theme";

export default {
  parameters: { layout: "centered" },
  decorators: [
    (Story) => (
      <ThemeProvider name="light">
        <Story />
      </ThemeProvider>
    ),
  ],
};
