export function addressOf(file: Blob): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });
}

export interface Size {
  width: number;
  height: number;
}

/** A picture as a PNG of the size that `resize` gives. It fails if the picture cannot be read. */
export async function asPng(address: string, resize: (own: Size) => Size): Promise<string> {
  const image = Object.assign(new Image(), { src: address });
  await image.decode();
  const { width, height } = resize({ width: image.naturalWidth || 300, height: image.naturalHeight || 150 });
  const canvas = Object.assign(document.createElement("canvas"), {
    width: Math.ceil(width),
    height: Math.ceil(height),
  });
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.toDataURL("image/png");
}

export function fitted({ width, height }: Size, room: Size): Size {
  const scale = Math.min(1, room.width / width, room.height / height);
  return { width: width * scale, height: height * scale };
}

export async function copiedPictures(): Promise<Blob[]> {
  const items = (await navigator.clipboard.read()).filter(({ types }) => types.includes("image/png"));
  return Promise.all(items.map((item) => item.getType("image/png")));
}
