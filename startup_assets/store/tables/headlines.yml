description: A news headline, from a feed or a file. It is known on the day of its publication.
columns:
  title: {type: text, required: true}
  url: {type: text}
  outlet: {type: text}
