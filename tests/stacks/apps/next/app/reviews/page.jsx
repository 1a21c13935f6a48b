import Testimonial from "../../components/Testimonial";

export default function Reviews() {
  return (
    <main>
      <h1>{process.env.REVIEWS_HEADING ?? "Reviews"}</h1>
      <Testimonial />
    </main>
  );
}
