"use client";
import { $EXPORT as Component } from $SOURCE;

const props = $PROPS;

export default function Page() {
  return (
    <div data-fixui-mount="">
      <Component {...props} />
    </div>
  );
}
