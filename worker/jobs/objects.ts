/** The Durable Object classes that wrangler.toml binds. */
export {};
