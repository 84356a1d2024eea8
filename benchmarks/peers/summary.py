import sys

import pandas as pd
import statsmodels.formula.api as smf

print(smf.ols("y ~ x", pd.read_csv(sys.argv[1])).fit().summary())
