// What frameworks and dev servers say about a mount.

fixui.mountStatus = () => ({});
fixui.originOf = () => [];
