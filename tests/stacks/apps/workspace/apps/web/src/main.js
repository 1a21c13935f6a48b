import "@fontsource/inter/400.css";
import "@fontsource/inter/600.css";
import "./app.css";
import { createApp } from "vue";
import Testimonial from "./Testimonial.vue";

createApp(Testimonial).mount("#app");
