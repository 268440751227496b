// Shows each <time> in this device's time zone: today's with the hour alone, and others with their date.

export function showTimes() {
  const today = new Date();
  for (const element of document.querySelectorAll("time:not([title])")) {
    const moment = new Date(element.dateTime);
    const day = moment.toDateString() === today.toDateString() ? {} : { day: "numeric", month: "short" };
    const year = moment.getFullYear() === today.getFullYear() ? {} : { year: "numeric" };
    element.textContent = moment.toLocaleString([], { ...year, ...day, hour: "numeric", minute: "2-digit" });
    element.title = moment.toLocaleString([], { dateStyle: "full", timeStyle: "short" });
  }
}

// A page that was left open overnight has yesterday's times without their date.
document.addEventListener("visibilitychange", () => {
  for (const element of document.querySelectorAll("time")) element.removeAttribute("title");
  showTimes();
});
