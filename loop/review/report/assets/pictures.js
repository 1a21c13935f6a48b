// The embedded pictures, and the diff of two of them. The report's scripts are joined into one module.

const pictures = JSON.parse(document.getElementById("pictures").textContent);
const MOST_DIFF_PIXELS = 12e6; // browsers refuse much larger canvases
const UNSEEN_DIFFERENCE = 4; // of 255: flat colours come out a level or two apart

/** Pictures are decoded only once their page is shown. */
function loadPictures(page) {
  for (const image of page.querySelectorAll("img[data-picture]:not([src])")) {
    const data = pictures[image.dataset.picture];
    if (data) image.src = `data:image/png;base64,${data}`;
  }
}

/** Paints the design faintly, and over it, in colour, what differs from the render. */
async function drawDiff(figure) {
  const canvas = figure.querySelector("canvas");
  const images = [...figure.querySelectorAll("img[src]")];
  if (canvas.dataset.state || images.length < 2) return;
  canvas.dataset.state = "drawing";
  await Promise.all(images.map((image) => image.decode()));

  const width = images[0].naturalWidth / share(images[0], "width");
  const height = images[0].naturalHeight / share(images[0], "height");
  const shrink = Math.min(1, Math.sqrt(MOST_DIFF_PIXELS / (width * height)));
  canvas.width = Math.max(1, Math.round(width * shrink));
  canvas.height = Math.max(1, Math.round(height * shrink));
  const context = canvas.getContext("2d", { willReadFrequently: true });
  const [design, render] = images.map((image) => pixelsOf(image, context));
  context.putImageData(difference(design, render), 0, 0);
  canvas.dataset.state = "drawn";
}

function share(image, side) {
  return parseFloat(image.style[side]) / 100;
}

function pixelsOf(image, context) {
  const { width, height } = context.canvas;
  const place = (side, whole) => Math.round(share(image, side) * whole);
  context.clearRect(0, 0, width, height);
  context.drawImage(image, place("left", width), place("top", height), place("width", width), place("height", height));
  return context.getImageData(0, 0, width, height);
}

function difference(design, render) {
  const result = new ImageData(design.width, design.height);
  const [a, b, out] = [design.data, render.data, result.data];
  for (let at = 0; at < a.length; at += 4) {
    const [alphaA, alphaB] = [a[at + 3] / 255, b[at + 3] / 255];
    let apart = Math.abs(a[at + 3] - b[at + 3]); // white on nothing differs from nothing
    for (let channel = at; channel < at + 3; channel++) {
      apart = Math.max(apart, Math.abs(a[channel] * alphaA - b[channel] * alphaB));
    }
    const darkness = (255 - 0.3 * a[at] - 0.59 * a[at + 1] - 0.11 * a[at + 2]) * alphaA;
    const grey = 255 - darkness * 0.18;
    const heat = apart > UNSEEN_DIFFERENCE ? Math.min(1, 0.25 + apart / 128) : 0;
    out[at] = grey + (226 - grey) * heat;
    out[at + 1] = grey + (24 - grey) * heat;
    out[at + 2] = grey + (110 - grey) * heat;
    out[at + 3] = 255;
  }
  return result;
}
