description: A web search for a company's name over the preceding year. Neither snippets nor links are kept.
columns:
  company_id: {type: text, required: true}
  relevant_results: {type: int, min: 0, max: 10, required: true, description: Those of the top 10 whose snippet names it}
  total_results: {type: int, min: 0, description: Where the engine gives a total}
  domains: {type: text_list, description: "The domain of each relevant result, other than the company's own"}
