// Draws a stored 3D scene (see Scene.frozen) on a canvas, and turns it when dragged.
for (const canvas of document.querySelectorAll("canvas[data-scene]")) {
  const scene = JSON.parse(canvas.dataset.scene);
  const pen = Object.assign(canvas, { width: scene.width, height: scene.height }).getContext("2d");
  const [x, y, z] = scene.eye;
  const distance = Math.hypot(x, y, z);
  const lens = scene.height / 2 / Math.tan((scene.fov * Math.PI) / 360);
  let turn = Math.atan2(x, -y);
  let tilt = Math.asin(z / distance);

  const project = ([x, y, z]) => {
    const right = x * Math.cos(turn) + y * Math.sin(turn);
    const away = y * Math.cos(turn) - x * Math.sin(turn);
    const depth = Math.max(0.05, distance + away * Math.cos(tilt) - z * Math.sin(tilt));
    const up = z * Math.cos(tilt) + away * Math.sin(tilt);
    return [scene.width / 2 + (lens * right) / depth, scene.height / 2 - (lens * up) / depth, depth];
  };
  const trace = (points) => {
    pen.beginPath();
    for (const [x, y] of points) pen.lineTo(x, y);
  };
  const draw = () => {
    pen.fillStyle = scene.background;
    pen.fillRect(0, 0, scene.width, scene.height);
    const faces = scene.faces.map(([colour, corners]) => [colour, corners.map(project)]);
    const depth = ([, corners]) => corners.reduce((sum, corner) => sum + corner[2], 0);
    for (const [colour, corners] of faces.sort((a, b) => depth(b) - depth(a))) {
      pen.fillStyle = colour;
      trace(corners);
      pen.fill();
    }
    for (const [colour, points] of scene.lines) {
      pen.strokeStyle = colour;
      trace(points.map(project));
      pen.stroke();
    }
    pen.font = "11px sans-serif";
    for (const [colour, at, text, [right, up]] of scene.labels) {
      const [x, y] = project(at);
      pen.fillStyle = colour;
      pen.fillText(text, x + right, y - up);
    }
  };

  canvas.addEventListener("pointerdown", (event) => canvas.setPointerCapture(event.pointerId));
  canvas.addEventListener("pointermove", (event) => {
    if (!canvas.hasPointerCapture(event.pointerId)) return;
    turn -= event.movementX / 120;
    tilt = Math.min(1.57, Math.max(-1.57, tilt + event.movementY / 120));
    draw();
  });
  draw();
}
