description: The day's report, one HTML file that needs no network.
group: report
built_by: startup_assets.report.build:build_report
# Some are here only so that asking for the report also makes every export.
reads: [
  forecast, forecast_reasons, backtest, backtest_calibration, track_record, feature_coverage, label_noise,
  all_companies, company_exits, funding_events, corrected_reports, discoveries, mentions, news_events, review,
  backtest_scores, recommendations, portfolios, next_investors, fund_summary, fund_shortlist, fund_frontier,
  investor_backtest,
  source_runs, rounds, headlines, form_d_filings, posts, site_readings, register_matches, register_filings,
]
columns:
  file: {type: text, required: true, description: Relative to the partition's folder}
