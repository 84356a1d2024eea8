# Writes assessment.json. Needs clubSandwich, nlme and jsonlite.
library(clubSandwich)
chicks <- as.data.frame(ChickWeight)
clustered <- function(model, cluster, contrast) {
  found <- linear_contrast(model, vcovCR(model, cluster, "CR2"), matrix(contrast, 1))
  list(estimate = found$Est, std_error = found$SE, df = found$df, ci = c(found$CI_L, found$CI_U))
}
trees <- lm(circumference ~ age, Orange)
growth <- lm(weight ~ Time, chicks)
diets <- lm(weight ~ Time * Diet, chicks)
htz <- Wald_test(diets, constrain_zero(6:8), vcovCR(diets, chicks$Chick, "CR2"), test = "HTZ")
parallel <- lm(mpg ~ wt + am, mtcars)
levels <- read.csv("../stats/judging/lack-of-fit.csv")
cv <- read.csv("../stats/judging/constant-cv.csv")
power <- nlme::gls(HPLC_B ~ HPLC_A, cv, weights = nlme::varPower(form = ~HPLC_A))
jsonlite::write_json(list(
  orange_slope = clustered(trees, Orange$Tree, c(0, 1)),
  orange_at_1000 = clustered(trees, Orange$Tree, c(1, 1000)),
  chicks_slope = clustered(growth, chicks$Chick, c(0, 1)),
  chicks_by_diet = list(f = htz$Fstat, df_denominator = htz$df_denom, p = htz$p_val),
  mtcars_by_am = list(slope = coef(parallel)[["wt"]]),
  tooth_gap = confint(lm(len ~ log(dose) + supp, ToothGrowth[ToothGrowth$dose < 2, ]))[3, ],
  lack_of_fit = anova(lm(area ~ conc, levels), lm(area ~ factor(conc), levels))$F[2],
  constant_cv_power = coef(power$modelStruct$varStruct, unconstrained = FALSE)[["power"]]
), "assessment.json", auto_unbox = TRUE, digits = NA, pretty = TRUE)
