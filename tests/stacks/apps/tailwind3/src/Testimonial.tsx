import avatar from "./avatar.png";

export default function Testimonial() {
  return (
    <figure className="grid gap-6 rounded-lg bg-mint p-6 ring-1 ring-inset ring-line">
      <blockquote className="text-2xl font-semibold leading-heading tracking-heading text-ink">“Quote”</blockquote>
      <figcaption className="flex gap-3">
        <img className="size-10 rounded-full object-cover" src={avatar} alt="" />
        <div className="grid gap-0.5 leading-body">
          <strong className="font-semibold text-muted">Title</strong>
          <span className="text-faint">Description</span>
        </div>
      </figcaption>
    </figure>
  );
}
