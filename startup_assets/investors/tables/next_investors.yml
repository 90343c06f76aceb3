description: Each startup's five likeliest new investors in the next twelve months.
group: investors
built_by: "startup_assets.investors.steps:build_recommendations"
grain: [company_id, rank]
columns:
  company_id: {type: text}
  rank: {type: int, min: 1, max: 5}
  investor_id: {type: text, required: true}
  investor_name: {type: text, required: true}
  score: {type: float, required: true, min: 0, max: 1, description: The ranker's chance of a first cheque within a year}
