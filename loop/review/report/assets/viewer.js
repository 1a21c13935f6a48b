// A component's page: which pictures are shown, and which finding is lit in them.

let chosenMode = "beside"; // it carries over from one component to the next

class Viewer {
  constructor(page) {
    this.page = page;
    this.findings = this.all(".finding");
    this.case = page.dataset.firstCase;
    this.side = "after";
    this.zoomed = false;
    this.selected = null;

    page.addEventListener("click", ({ target }) => this.onClick(target));
    page.addEventListener("input", ({ target }) => target.parentElement.style.setProperty("--split", `${target.value}%`));
    for (const finding of this.findings) {
      finding.addEventListener("pointerenter", () => this.light(finding));
      finding.addEventListener("pointerleave", () => this.light(this.selected));
      finding.addEventListener("focus", () => finding.matches(":focus-visible") && this.select(finding));
    }
  }

  all(selector) {
    return [...this.page.querySelectorAll(selector)];
  }

  onClick(target) {
    const choice = target.closest("[data-setting]");
    const id = target.closest("[data-finding]")?.dataset.finding;
    const finding = this.findings.find((each) => each.dataset.finding === id);
    if (choice) this.set(choice.dataset.setting, choice.value);
    else if (target.closest(".zoom")) this.set("zoomed", !this.zoomed);
    else if (finding) this.select(finding === this.selected ? null : finding);
  }

  set(setting, value) {
    if (setting === "mode") chosenMode = value;
    else this[setting] = value;
    this.show();
  }

  /** Brings up the case and the picture that a finding is in, and lights its place. */
  select(finding) {
    this.selected = finding;
    if (finding) {
      this.case = finding.dataset.case || this.case;
      this.side = finding.dataset.side;
    }
    this.show();
    this.all(".mark.lit").find((mark) => mark.offsetParent)?.scrollIntoView({ block: "nearest", inline: "nearest" });
    finding?.scrollIntoView({ block: "nearest" });
  }

  stepFinding(step) {
    const from = this.selected ? this.findings.indexOf(this.selected) : step > 0 ? -1 : 0;
    const finding = this.findings.at((from + step) % this.findings.length);
    if (!finding) return;
    finding.focus({ preventScroll: true });
    this.select(finding);
  }

  nextCase() {
    this.set("case", String((Number(this.case) + 1) % Math.max(1, this.all(".stage").length)));
  }

  light(finding) {
    for (const mark of this.all(".mark")) mark.classList.toggle("lit", mark.dataset.finding === finding?.dataset.finding);
  }

  show() {
    this.light(this.selected);
    for (const finding of this.findings) finding.ariaPressed = finding === this.selected;
    const stage = this.all(".stage")[this.case];
    if (!stage) return;

    // Rules have no design to slide over, and a component that wasn't changed has no "before".
    const sides = [...stage.querySelectorAll("[data-mode='slider']")].map((figure) => figure.dataset.side);
    const mode = sides.length ? chosenMode : "beside";
    const side = sides.includes(this.side) ? this.side : sides[0];
    const settings = { mode, side, case: this.case };
    for (const each of this.all(".stage")) each.hidden = each !== stage;
    for (const view of stage.querySelectorAll("[data-mode]")) {
      view.hidden = view.dataset.mode !== mode || (view.dataset.side ?? side) !== side;
      if (!view.hidden && view.querySelector("canvas")) drawDiff(view);
    }
    for (const button of this.all("[data-setting]")) button.ariaPressed = settings[button.dataset.setting] === button.value;
    this.page.querySelector(".sides").hidden = mode === "beside" || sides.length < 2;
    this.page.querySelector(".zoom").ariaPressed = this.zoomed;
    stage.classList.toggle("zoomed", this.zoomed);
  }
}
