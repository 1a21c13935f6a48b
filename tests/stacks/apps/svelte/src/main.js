import "@fontsource/inter/400.css";
import "@fontsource/inter/600.css";
import "./app.css";
import { mount } from "svelte";
import Testimonial from "./lib/Testimonial.svelte";

mount(Testimonial, { target: document.getElementById("app") });
