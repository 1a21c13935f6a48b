import "./global.css";
import { Testimonial } from "@/components/Cards";

export default function App() {
  return (
    <main>
      <h1>What people say</h1>
      <Testimonial />
    </main>
  );
}
