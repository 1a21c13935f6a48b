"use client";
import { $EXPORT as Component } from $SOURCE;

const props = $PROPS;

export default function Page() {
  return (
    <div data-fixui-mount=$EDITION>
      <Component {...props} />
    </div>
  );
}
