SELECT snapshot_date, company_id, coalesce(country, site_country) AS country, region, sector
FROM {{ ref('population') }}
JOIN {{ ref('all_companies') }} USING (company_id)
LEFT JOIN {{ ref('site_features') }} USING (snapshot_date, company_id)
