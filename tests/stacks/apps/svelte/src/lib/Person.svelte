<script>
  import avatar from "../avatar.png";

  let { name, role } = $props();
</script>

<figcaption>
  <img src={avatar} alt="" />
  <div>
    <strong>{name}</strong>
    <span>{role}</span>
  </div>
</figcaption>

<style>
  figcaption {
    display: flex;
    gap: 12px;
  }

  img {
    width: 40px;
    height: 40px;
    border-radius: 50%;
    object-fit: cover;
  }

  div {
    display: grid;
    gap: 2px;
    color: #b3b3b3;
  }

  strong {
    color: #757575;
    font-weight: 600;
  }
</style>
