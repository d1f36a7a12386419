// The table as an anywidget: frames come from the kernel, and other widgets are shown in its slots.

import { mount } from "./table.js";

/** @type {import("@anywidget/types").Render<{ slots: Record<string, string> }>} */
function render({ model, el }) {
  const manager = /** @type {any} */ (model.widget_manager);
  /** @type {Map<string, Promise<{ el: HTMLElement, trigger(name: string): void, remove(): void }>>} */
  const views = new Map();

  async function fillSlots() {
    for (const slot of /** @type {NodeListOf<HTMLElement>} */ (el.querySelectorAll("[data-slot]:empty"))) {
      const id = model.get("slots")[slot.dataset.slot ?? ""]?.replace("IPY_MODEL_", "");
      if (!id) continue;
      const isNew = !views.has(id);
      if (isNew) views.set(id, manager.get_model(id).then((/** @type {unknown} */ it) => manager.create_view(it)));
      const view = await views.get(id);
      if (!view) continue;
      slot.append(view.el);
      if (isNew) view.trigger("displayed");
    }
  }

  let solid = "";
  /** @param {string} [drawing] for the 3D view, or else the last one again */
  async function showSolid(drawing = solid) {
    solid = drawing;
    const id = model.get("slots").solid?.replace("IPY_MODEL_", "");
    if (id) (await manager.get_model(id)).set("drawing", solid);
  }

  el.classList.add("rb-host");
  el.dataset.lmSuppressShortcuts = "true"; // Lab's own keys would delete or run the cell
  const table = mount(el, (gesture) => model.send(gesture), fillSlots, showSolid);
  model.on("msg:custom", table.receive);
  model.on("change:slots", () => showSolid().then(fillSlots));
  return () => {
    model.off("msg:custom", table.receive);
    table.close();
    for (const view of views.values()) view.then((it) => it.remove());
  };
}

export default { render };
