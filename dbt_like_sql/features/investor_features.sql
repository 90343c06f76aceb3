{# A rate among an investor's other companies, shrunk towards the market's as if by five more. #}
{% macro rate_among_others(outcome) -%}
    (all_{{ outcome }} - {{ outcome }} + 5 * {{ 'market_' ~ outcome }})
    / (all_is_seasoned - is_seasoned + 5) / nullif({{ 'market_' ~ outcome }}, 0)
{%- endmacro %}

WITH holdings AS (
    SELECT
        snapshot_date, investor_id, company_id,
        min(announced_on) AS first_on,
        max(announced_on) AS last_on,
        count(*) AS deal_count
    FROM {{ as_of('deals') }}
    GROUP BY ALL
),

last_rounds AS (
    SELECT snapshot_date, company_id, max(announced_on) AS last_round_on
    FROM {{ as_of('funding_event_versions') }}
    GROUP BY ALL
),

syndicates AS (
    SELECT snapshot_date, company_id, max(last_on) AS last_deal_on, count(*) - 1 AS co_investors
    FROM holdings
    GROUP BY ALL
),

outcomes AS (
    SELECT
        holdings.*,
        last_on = last_deal_on AS is_in_last_deal,
        co_investors,
        (first_on <= snapshot_date - 365)::INT AS is_seasoned,
        is_seasoned * coalesce(last_round_on > first_on + 31, false)::INT AS followed_on,
        is_seasoned * coalesce(last_round_on > snapshot_date - 365, false)::INT AS raised_lately,
        is_seasoned * coalesce(exits.kind != 'closure', false)::INT AS exited
    FROM holdings
    JOIN syndicates USING (snapshot_date, company_id)
    LEFT JOIN last_rounds USING (snapshot_date, company_id)
    LEFT JOIN {{ as_of('company_exits') }} AS exits USING (snapshot_date, company_id)
),

market AS (
    SELECT
        snapshot_date,
        {% for outcome in ['followed_on', 'raised_lately', 'exited'] %}
        sum({{ outcome }}) / nullif(sum(is_seasoned), 0) AS market_{{ outcome }},
        {% endfor %}
    FROM outcomes
    GROUP BY snapshot_date
),

portfolios AS (
    SELECT
        snapshot_date,
        investor_id,
        count(*) AS portfolio_size,
        count(*) FILTER (last_on > snapshot_date - 365) AS recent_deals,
        sum(co_investors) AS ties,
        sum(COLUMNS('^(deal_count|is_seasoned|followed_on|raised_lately|exited)$'))::BIGINT AS "all_\0"
    FROM outcomes
    GROUP BY snapshot_date, investor_id
),

-- Decimals add up the same in any order, which keeps the model cache's key stable.
records AS (
    SELECT
        snapshot_date, company_id, first_on, last_on, deal_count, is_in_last_deal, portfolio_size, recent_deals, ties,
        (all_deal_count / portfolio_size)::DECIMAL(12, 4) AS deals_per_company,
        ({{ rate_among_others('followed_on') }})::DECIMAL(12, 4) AS follow_on_rate,
        ({{ rate_among_others('raised_lately') }})::DECIMAL(12, 4) AS recent_raise_rate,
        ({{ rate_among_others('exited') }})::DECIMAL(12, 4) AS exit_rate
    FROM outcomes
    JOIN market USING (snapshot_date)
    JOIN portfolios USING (snapshot_date, investor_id)
)

SELECT
    snapshot_date,
    company_id,
    count(*) AS investor_count,
    count(*) FILTER (is_in_last_deal) AS last_round_investor_count,
    count(*) FILTER (is_in_last_deal AND deal_count = 1) AS new_investor_count,
    count(*) FILTER (deal_count > 1) AS returning_investor_count,
    snapshot_date - max(last_on) AS days_since_named_investor,
    max(portfolio_size) AS largest_portfolio,
    max(recent_deals) AS busiest_investor_deals,
    avg(recent_deals) FILTER (is_in_last_deal) AS last_investors_recent_deals,
    sum(recent_deals) / sum(portfolio_size) AS investors_activity,
    max(ties) AS best_connected_investor_ties,
    avg(deals_per_company) AS investors_deals_per_company,
    avg(follow_on_rate) AS investors_follow_on_rate,
    max(follow_on_rate) AS best_follow_on_rate,
    avg(recent_raise_rate) AS investors_recent_raise_rate,
    max(recent_raise_rate) AS best_recent_raise_rate,
    avg(exit_rate) AS investors_exit_rate
FROM records
SEMI JOIN {{ ref('population') }} USING (snapshot_date, company_id)
GROUP BY snapshot_date, company_id
