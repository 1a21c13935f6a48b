import { createContext, useContext } from "react";
import { createPortal } from "react-dom";
import avatar from "@/avatar.png";
import styles from "./Cards.module.css";

export const Currency = createContext(null);

function Person({ name, role }) {
  return (
    <figcaption className={styles.person}>
      <img src={avatar} alt="" />
      <div className={styles.lines}>
        <strong>{name}</strong>
        <span>{role}</span>
      </div>
    </figcaption>
  );
}

export function Testimonial({ quote = "Quote" }) {
  return (
    <figure className={styles.card}>
      <blockquote className={styles.quote}>“{quote}”</blockquote>
      <Person name="Title" role="Description" />
    </figure>
  );
}

export function Tags({ tags }) {
  return <p>{tags.join(", ")}</p>;
}

export function Price({ children }) {
  const currency = useContext(Currency);
  if (!currency) throw new Error("Price must be used within a Currency provider");
  return <b>{currency + children}</b>;
}

export function Toast() {
  return createPortal(<output style={{ position: "fixed", top: 0, left: 0 }}>Saved</output>, document.body);
}

export function Greeting() {
  return <p>{import.meta.env.VITE_GREETING}</p>;
}
