export { default as Person } from "./Person.vue";
