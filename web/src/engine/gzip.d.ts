/** A file, compressed, as a `data:` address. Only the build of a saved web page knows this form. */
declare module "*?gzip" {
  const url: string;
  export default url;
}
