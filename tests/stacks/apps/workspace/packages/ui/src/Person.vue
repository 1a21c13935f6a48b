<script setup>
defineProps({ avatar: String, name: String, job: String });
</script>

<template>
  <figcaption class="person">
    <img :src="avatar" alt="" />
    <div class="lines">
      <strong>{{ name }}</strong>
      <span>{{ job }}</span>
    </div>
  </figcaption>
</template>

<style scoped>
.person {
  display: flex;
  gap: 12px;
}

img {
  width: 40px;
  height: 40px;
  border-radius: 50%;
  object-fit: cover;
}

.lines {
  display: grid;
  gap: 2px;
  color: #b3b3b3;
}

strong {
  color: #757575;
  font-weight: 600;
}
</style>
