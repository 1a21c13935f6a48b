import "./cards.css";
import { useTheme } from "./theme";

type Author = { name: string; role: string; avatar: string };

export function Card({ tone, children }: { tone: "plain" | "positive"; children: React.ReactNode }) {
  return <div className={`card card-${tone} card-on-${useTheme()}`}>{children}</div>;
}

export function Avatar({ src }: { src: string }) {
  return <img className="avatar" src={src} alt="" />;
}

export function Byline({ author }: { author: Author }) {
  return (
    <div className="byline">
      <Avatar src={author.avatar} />
      <div className="byline-text">
        <strong>{author.name}</strong>
        <span>{author.role}</span>
      </div>
    </div>
  );
}

export function TestimonialCard({ quote, author }: { quote: string; author: Author }) {
  return (
    <Card tone="positive">
      <blockquote className="card-heading">{quote}</blockquote>
      <Byline author={author} />
    </Card>
  );
}

export const PricingCard = ({ plan, price }: { plan: string; price: number }) => (
  <Card tone="plain">
    <h3 className="card-heading">{plan}</h3>
    <p>{price} a month</p>
  </Card>
);

export const StatsCard = ({ figure }: { figure: number }) => <Card tone="plain">{figure}</Card>;

export const ReviewCard = ({ stars }: { stars: number }) => <Card tone="plain">{"★".repeat(stars)}</Card>;

export const PricingCardSkeleton = () => <Card tone="plain">…</Card>;
