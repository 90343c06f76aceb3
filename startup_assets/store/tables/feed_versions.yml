description: The version of a feed that was last read, for the next conditional request.
columns:
  url: {type: text, required: true}
  etag: {type: text}
  last_modified: {type: text}
