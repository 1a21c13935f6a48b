import "@fontsource/inter/400.css";
import "@fontsource/inter/600.css";
import "./index.css";
import { createRoot } from "react-dom/client";
import Testimonial from "./Testimonial";

createRoot(document.getElementById("root")!).render(<Testimonial />);
