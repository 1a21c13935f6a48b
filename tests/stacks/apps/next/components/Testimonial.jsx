import styles from "./Testimonial.module.css";

export default function Testimonial() {
  return (
    <figure className={styles.card}>
      <blockquote className={styles.quote}>“Quote”</blockquote>
      <figcaption className={styles.person}>
        <img src="/avatar.png" alt="" />
        <div className={styles.lines}>
          <strong>Title</strong>
          <span>Description</span>
        </div>
      </figcaption>
    </figure>
  );
}
