WITH matches AS (
    SELECT snapshot_date, company_id, register, number, max(points) AS points
    FROM {{ as_of('register_matches') }}
    GROUP BY ALL
),

-- Each figure comes from the best-matched entity's latest reading that has it.
entries AS (
    SELECT
        snapshot_date, matches.company_id,
        min(founded_on) AS founded_on,
        {% for column in ['status', 'employees', 'offices', 'officers'] %}
        arg_max({{ column }}, (points, known_on, batch_id, number, {{ column }})) AS {{ column }},
        {% endfor %}
        max(known_on) FILTER (employees IS NOT NULL) AS counted_on,
        arg_max(employees, (points, known_on, batch_id, number, employees))
            FILTER ({{ known_by('known_on', 'snapshot_date - 365') }}) AS employees_year_ago
    FROM matches
    JOIN {{ ref('register_entries') }} USING (register, number)
    WHERE {{ known_by('known_on', 'snapshot_date') }}
    GROUP BY ALL
),

distinct_acts AS (
    SELECT register, number, kind, happened_on, position, min(known_on) AS known_on
    FROM {{ ref('register_filings') }}
    GROUP BY ALL
),

acts AS (
    SELECT
        snapshot_date, company_id,
        count(*) FILTER (kind = 'appointment') - count(*) FILTER (kind = 'resignation') AS officers,
        count(*) FILTER (kind = 'appointment' AND happened_on > snapshot_date - 365) AS officers_joined,
        count(*) FILTER (kind = 'allotment') AS allotments,
        count(*) FILTER (kind = 'allotment' AND happened_on > snapshot_date - 365) AS allotments_last_year,
        snapshot_date - max(happened_on) FILTER (kind = 'allotment') AS days_since_allotment
    FROM matches
    JOIN distinct_acts USING (register, number)
    WHERE {{ known_by('known_on', 'snapshot_date') }}
    GROUP BY snapshot_date, company_id
    HAVING bool_or(kind = 'incorporation')
),

offerings AS (
    SELECT
        snapshot_date, company_id, investor_count,
        CASE WHEN offered_usd >= sold_usd THEN 1 - sold_usd / offered_usd END AS unsold_share,
        min(incorporated_in) OVER company AS incorporated_in,
        max(known_on) FILTER (was_public) OVER company AS filed_as_public_on
    FROM matches
    JOIN {{ ref('form_d_sales') }} ON register = 'SEC' AND number = cik
    WHERE {{ known_by('known_on', 'snapshot_date') }}
    WINDOW company AS (PARTITION BY snapshot_date, company_id)
    QUALIFY row_number() OVER (company ORDER BY announced_on DESC, known_on DESC, accession DESC) = 1
),

domains AS (
    SELECT snapshot_date, company_id, min(registered_on) AS founded_on
    FROM {{ as_of('domain_registrations') }}
    GROUP BY ALL
),

accounts AS (
    SELECT snapshot_date, company_id, min(account_created_on) AS founded_on
    FROM {{ ref('post_periods') }}
    GROUP BY ALL
)

SELECT
    snapshot_date,
    company_id,
    least(companies.founded_on, entries.founded_on, domains.founded_on, accounts.founded_on) AS oldest_day,
    -- Form D gives only a year, which must not displace a day within it.
    if(year(oldest_day) <= incorporated_in, oldest_day, least(oldest_day, make_date(incorporated_in, 1, 1))) AS oldest_date,
    -- A list may date a company's founding after its first round.
    if(oldest_date > snapshot_date, 0, snapshot_date - oldest_date) AS age_days,
    snapshot_date - domains.founded_on AS domain_age_days,
    status AS register_status,
    employees,
    if(counted_on > snapshot_date - 365, employees - employees_year_ago, NULL) AS employees_added,
    offices,
    coalesce(acts.officers, entries.officers) AS officers,
    officers_joined, allotments, allotments_last_year, days_since_allotment,
    investor_count AS offering_investors,
    unsold_share AS offering_unsold_share,
    snapshot_date - filed_as_public_on AS days_since_public_filing
FROM {{ ref('population') }}
JOIN {{ ref('all_companies') }} AS companies USING (company_id)
LEFT JOIN entries USING (snapshot_date, company_id)
LEFT JOIN acts USING (snapshot_date, company_id)
LEFT JOIN offerings USING (snapshot_date, company_id)
LEFT JOIN domains USING (snapshot_date, company_id)
LEFT JOIN accounts USING (snapshot_date, company_id)
