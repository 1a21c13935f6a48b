import avatar from "./avatar.png";
import { PricingCard, StatsCard, TestimonialCard } from "./Cards";

export default { title: "Compositions/Cards" };

export const Pricing = { render: () => <PricingCard plan="Team" price={40} /> };

export const CustomerVoice = {
  args: { quote: "“It saved our launch, and then it saved the next one too”", name: "A customer", role: "Founder" },
  render: ({ quote, name, role }) => <TestimonialCard quote={quote} author={{ name, role, avatar }} />,
};

export const Stats = {
  parameters: { design: { type: "figma", url: "https://www.figma.com/design/AbCdEfGhIjKlMnOpQrStUv/Acme?node-id=7-21" } },
  render: () => <StatsCard figure={98} />,
};
