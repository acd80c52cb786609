// The browser's half of regions.py's Region. Its element came with the page, so Vue draws nothing:
// it hands each new HTML to static/kit/paint.js to be painted there.
export default {
  props: { html: String, serial: Number },
  inheritAttrs: false,
  render: () => null,
  mounted() {
    const region = document.querySelector(`[data-region="${this.$attrs.class}"]`);
    const announce = () => {
      const detail = { html: this.html ?? "", serial: this.serial };
      region.dispatchEvent(new CustomEvent("region", { bubbles: true, detail }));
    };
    this.$watch(() => [this.html, this.serial], announce, { immediate: true });
  },
};
