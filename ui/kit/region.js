// The browser's half of regions.py's Region. It hands its HTML to static/paint.js to be painted.
export default {
  props: { html: String, serial: Number },
  render() {
    return Vue.h("div");
  },
  mounted() {
    const announce = () => {
      const detail = { html: this.html ?? "", serial: this.serial };
      this.$el.dispatchEvent(new CustomEvent("region", { bubbles: true, detail }));
    };
    this.$watch(() => [this.html, this.serial], announce, { immediate: true });
  },
};
