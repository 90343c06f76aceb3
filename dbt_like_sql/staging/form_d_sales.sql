-- The daily reading and the quarterly data set may both hold a filing.
WITH filings AS (
    SELECT *
    FROM {{ ref('form_d_filings') }}
    QUALIFY row_number() OVER (PARTITION BY accession ORDER BY known_on, batch_id) = 1
),

sales AS (
    SELECT
        * REPLACE (least(first_sale_on, known_on) AS first_sale_on),
        bool_or(is_public) OVER (PARTITION BY cik ORDER BY known_on) AS was_public
    FROM filings
    QUALIFY sold_usd > 0 AND NOT is_business_combination
),

-- An amendment may correct the date of first sale. The round keeps the date first filed, or it would count twice.
offerings AS (
    SELECT sales.accession, arg_min(earlier.first_sale_on, (earlier.known_on, earlier.accession)) AS announced_on
    FROM sales
    JOIN sales AS earlier ON earlier.cik = sales.cik AND {{ known_by('earlier.known_on', 'sales.known_on') }}
    WHERE earlier.file_number = sales.file_number OR earlier.accession IN (sales.accession, sales.amends)
    GROUP BY sales.accession
)

SELECT *
FROM sales
JOIN offerings USING (accession)
