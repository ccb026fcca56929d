// Tells the server which time zone to show times in.
document.cookie = `time_zone=${Intl.DateTimeFormat().resolvedOptions().timeZone}; path=/; max-age=31536000; samesite=lax`;

// A page that Back restores from memory would show an old hand and an old balance.
addEventListener("pageshow", (event) => event.persisted && location.reload());
