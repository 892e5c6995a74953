// Stands in for a browser's localStorage or sessionStorage.

export class MemoryStorage {
  #items = new Map();
  key = (index) => [...this.#items.keys()][index];
  getItem = (key) => this.#items.get(key) ?? null;
  setItem = (key, text) => this.#items.set(key, text);
  removeItem = (key) => this.#items.delete(key);

  get length() {
    return this.#items.size;
  }
}
