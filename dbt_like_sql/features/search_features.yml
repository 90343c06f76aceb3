description: What a web search of the preceding year found on a company, if one was made in the last three months.
group: features
feature_group: web
grain: [snapshot_date, company_id]
columns:
  snapshot_date: {type: date}
  company_id: {type: text}
  relevant_results: {type: int, min: 0, max: 10, label: Relevant results in the top 10, phrase: "{value:.0f} of the top 10 search results name it", paper: true}
  total_results: {type: int, min: 0, label: Total search results, phrase: "{value:,.0f} search results", paper: true}
  result_domains: {type: int, min: 0, max: 10, label: Other sites among the relevant results, phrase: "{value:.0f} other sites name it in the top search results"}
