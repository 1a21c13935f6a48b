import { Currency, Price } from "./Cards";

export default function Example() {
  return (
    <Currency value="€">
      <Price>12</Price>
    </Currency>
  );
}
