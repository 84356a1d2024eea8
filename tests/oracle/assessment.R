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
assay <- read.csv("../jobs/assay.csv", col.names = c("analyte", "sample", "x", "y"))
assay <- subset(assay, analyte == "caffeine" & !is.na(x))
calibration <- function(power) {
  w <- assay$x^-power
  line <- lm(y ~ x, assay, weights = w)
  b <- coef(line)
  found <- (assay$y - b[[1]]) / b[[2]]
  reach <- function(x) abs(b[[1]] + b[[2]] * x) - qt(0.975, line$df.residual) *
    predict(line, data.frame(x = x), se.fit = TRUE)$se.fit
  zero <- -b[[1]] / b[[2]]
  against <- function(form) unlist(anova(line, lm(form, cbind(assay, w), weights = w))[2, 5:6])
  list(
    lack_of_fit = against(y ~ factor(x)),
    curvature = against(y ~ x + I(x^2)),
    loq = 10 * sigma(line) / sqrt(max(w)) / b[[2]],
    recovery = as.vector(100 * tapply(found / assay$x, assay$x, mean)),
    rsd = as.vector(100 * tapply(found, assay$x, sd) / tapply(found, assay$x, mean)),
    error = 100 * mean(abs(found / assay$x - 1)),
    x_intercept = c(zero, sapply(c(-5, 5), function(d) uniroot(reach, sort(zero + c(0, d)), tol = 1e-13)$root))
  )
}
line <- lm(mpg ~ wt, mtcars)
three <- colSums(cbind(1, 2:4))
total_se <- sqrt(drop(three %*% vcov(line) %*% three) + 3 * sigma(line)^2)
jsonlite::write_json(list(
  unweighted = calibration(0),
  weighted = calibration(2),
  mtcars_total = sum(three * coef(line)) + c(0, -1, 1) * qt(0.975, 30) * total_se,
  orange_slope = clustered(trees, Orange$Tree, c(0, 1)),
  orange_at_1000 = clustered(trees, Orange$Tree, c(1, 1000)),
  chicks_slope = clustered(growth, chicks$Chick, c(0, 1)),
  chicks_by_diet = list(f = htz$Fstat, df_denominator = htz$df_denom, p = htz$p_val),
  mtcars_by_am = list(slope = coef(parallel)[["wt"]]),
  tooth_gap = confint(lm(len ~ log(dose) + supp, ToothGrowth[ToothGrowth$dose < 2, ]))[3, ],
  lack_of_fit = anova(lm(area ~ conc, levels), lm(area ~ factor(conc), levels))$F[2],
  constant_cv_power = coef(power$modelStruct$varStruct, unconstrained = FALSE)[["power"]]
), "assessment.json", auto_unbox = TRUE, digits = NA, pretty = TRUE)
