description: The user's edits to the list of companies.
timeless: true
columns:
  company_id: {type: text, required: true}
  action: {type: text, required: true, one_of: [untrack, track, merge]}
  into_id: {type: text, description: "For a merge, the company that stays"}
rules:
  a_merge_names_its_target: (action = 'merge') = (into_id IS NOT NULL)
